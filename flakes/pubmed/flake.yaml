name: pubmed
description: Search PubMed for biomedical articles, and read the full text of those with open access
category: science
keywords: [medicine, papers, ncbi, research, literature]
upstream:
  repo: https://github.com/andybrandt/mcp-simple-pubmed
  package: mcp-simple-pubmed
  package_version: "0.1.16"
  license: MIT
runner: python
build:
  entrypoint: [mcp-simple-pubmed]
  omit: [metapub] # The server never imports it, and it needs packages that have no wheels.
env:
  - {name: PUBMED_EMAIL, required: true, description: "Your email address, which NCBI asks for, such as me@example.com"}
  - {name: PUBMED_API_KEY, secret: true, description: "An NCBI key, for a higher rate limit"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
network: ["*.ncbi.nlm.nih.gov"]
tools:
  - search_pubmed
  - get_paper_fulltext
smoke:
  env: {PUBMED_EMAIL: placeholder@example.invalid}
  reaches:
    - {tool: search_pubmed, args: {query: asthma}, host: eutils.ncbi.nlm.nih.gov}
publish_image: true
