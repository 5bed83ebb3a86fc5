name: arxiv
description: Search, download and read papers from arXiv
category: science
keywords: [research, preprints, academic]
upstream:
  repo: https://github.com/blazickjp/arxiv-mcp-server
  package: arxiv-mcp-server
  package_version: "0.8.2"
  license: Apache-2.0
runner: python
build:
  entrypoint: [arxiv-mcp-server]
args: [--storage-path, /data]
env:
  - name: SEMANTIC_SCHOLAR_API_KEY
    secret: true
    description: For the citation graph
state: [/data]
network: [arxiv.org, export.arxiv.org, api.semanticscholar.org]
tools:
  - search_papers
  - download_paper
  - list_papers
  - read_paper
  - get_abstract
  - semantic_search
  - reindex
  - citation_graph
  - export_citations
  - watch_topic
  - check_alerts
  - list_watches
  - unwatch_topic
  - get_paper_latex
  - list_paper_latex_sections
  - get_paper_latex_section
  - get_paper_outline
  - read_paper_section
  - search_paper_text
smoke:
  calls:
    - tool: watch_topic
      args: {topic: quasars}
    - tool: list_watches
      expect:
        - target: result.content[0].text
          matcher: {contains: quasars}
  reaches:
    - {tool: search_papers, host: export.arxiv.org}
publish_image: true
