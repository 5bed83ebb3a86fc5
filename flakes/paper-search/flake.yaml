name: paper-search
description: Search and download papers from arXiv, PubMed and other sources
category: science
keywords: [research, academic, scholar, literature, doi]
upstream:
  repo: https://github.com/openags/paper-search-mcp
  package: paper-search-mcp
  package_version: "0.1.4"
  license: MIT
runner: python
build:
  entrypoint: [paper-search-mcp]
  install_scripts: [sgmllib3k]
workdir: /workspace
# Its tools print their retries on stdout.
filter_stdout: true
env:
  - name: PAPER_SEARCH_MCP_UNPAYWALL_EMAIL
    description: Your email address, such as me@example.com, which Unpaywall asks for
  - name: PAPER_SEARCH_MCP_CORE_API_KEY
    secret: true
    description: For CORE
  - name: PAPER_SEARCH_MCP_SEMANTIC_SCHOLAR_API_KEY
    secret: true
    description: For higher rate limits
mounts:
  - name: workspace
    target: /workspace
    writable: true
    multiple: true
    description: Where papers are saved
waivers:
  - check: install-scripts
    reason: sgmllib3k has no wheel, so it is built from its source, which is locked by hash
tools:
  - search_papers
  - search_arxiv
  - search_pubmed
  - search_biorxiv
  - search_medrxiv
  - search_google_scholar
  - search_iacr
  - download_arxiv
  - download_pubmed
  - download_biorxiv
  - download_medrxiv
  - download_iacr
  - read_arxiv_paper
  - read_pubmed_paper
  - read_biorxiv_paper
  - read_medrxiv_paper
  - read_iacr_paper
  - search_semantic
  - download_semantic
  - read_semantic_paper
  - search_crossref
  - get_crossref_paper_by_doi
  - download_crossref
  - download_scihub
  - download_with_fallback
  - read_crossref_paper
  - search_openalex
  - search_pmc
  - search_core
  - search_europepmc
  - search_dblp
  - search_openaire
  - search_citeseerx
  - search_doaj
  - search_base
  - search_zenodo
  - search_hal
  - search_ssrn
  - search_unpaywall
  - read_dblp_paper
  - download_dblp
  - read_openaire_paper
  - download_openaire
  - read_citeseerx_paper
  - download_citeseerx
  - read_doaj_paper
  - download_doaj
  - read_base_paper
  - download_base
  - read_zenodo_paper
  - download_zenodo
  - read_hal_paper
  - download_hal
  - read_ssrn_paper
  - download_ssrn
  - read_openalex_paper
  - download_openalex
smoke:
  reaches:
    - {tool: search_iacr, host: eprint.iacr.org}
publish_image: true
