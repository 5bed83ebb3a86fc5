name: open-library
description: Look up books, authors and covers in the Open Library
category: culture
keywords: [isbn, literature]
upstream:
  repo: https://github.com/8enSmith/mcp-open-library
  package: mcp-open-library
  package_version: 1.2.2
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/mcp-open-library/build/index.js]
# Covers redirect to the Internet Archive.
network: [openlibrary.org, covers.openlibrary.org, archive.org, "*.archive.org"]
tools:
  - search_books
  - get_book_by_title
  - get_book_by_id
  - get_authors_by_name
  - get_author_info
  - get_author_photo
  - get_book_cover
smoke:
  reaches:
    - {tool: get_book_by_title, host: openlibrary.org}
publish_image: true
