name: zotero
description: Search a Zotero library on zotero.org, and read the metadata and full text of its items
category: science
keywords: [references, citations, bibliography, papers]
upstream:
  repo: https://github.com/kujenga/zotero-mcp
  package: zotero-mcp
  package_version: "0.3.1"
  license: MIT
runner: python
build:
  entrypoint: [zotero-mcp]
  install_scripts: [bibtexparser]
env:
  - {name: ZOTERO_API_KEY, required: true, secret: true, description: Your Zotero key}
  - {name: ZOTERO_LIBRARY_ID, required: true, description: "Your numeric user ID, or a group's ID"}
  - {name: ZOTERO_LIBRARY_TYPE, description: "With group, the ID is a group's. The default is user"}
network: [api.zotero.org]
waivers:
  - check: install-scripts
    reason: Only source is published for bibtexparser. It is locked by hash, and built without a network
tools:
  - zotero_item_metadata
  - zotero_item_fulltext
  - zotero_search_items
smoke:
  env: {ZOTERO_API_KEY: placeholder, ZOTERO_LIBRARY_ID: "1"}
  reaches:
    - {tool: zotero_search_items, host: api.zotero.org}
publish_image: true
