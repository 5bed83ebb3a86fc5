name: pinecone
description: Create, fill and search Pinecone indexes, and search its documentation
category: database
keywords: [vector, embeddings, rag, semantic search]
upstream:
  repo: https://github.com/pinecone-io/pinecone-mcp
  package: "@pinecone-database/mcp"
  package_version: "0.4.0"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@pinecone-database/mcp/dist/index.js]
  lock_date: "2026-12-25"
env:
  - name: PINECONE_API_KEY
    secret: true
    description: Needed for all but the documentation
credentials:
  one_of:
    - [PINECONE_API_KEY]
network: ["*.pinecone.io"]
tools:
  - search-docs
  - list-indexes
  - describe-index
  - describe-index-stats
  - create-document-index
  - upsert-documents
  - search-document-index
  - create-index-for-model
  - upsert-records
  - search-records
  - rerank-documents
  - cascading-search
smoke:
  reaches:
    - {tool: search-docs, host: prod-1-data.ke.pinecone.io}
publish_image: true
