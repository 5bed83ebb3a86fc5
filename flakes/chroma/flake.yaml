name: chroma
description: Keep and search documents in a Chroma vector database that is kept between runs
category: database
keywords: [embeddings, rag, semantic search, chromadb]
upstream:
  repo: https://github.com/chroma-core/chroma-mcp
  package: chroma-mcp
  package_version: "0.2.6"
  license: Apache-2.0
runner: python
build:
  entrypoint: [chroma-mcp]
  install_scripts: [pypika]
filter_stdout: true
env:
  - name: CHROMA_CLIENT_TYPE
    default: persistent
    description: With http, uses the server at CHROMA_HOST
  - name: CHROMA_DATA_DIR
    default: /data
    file: write
    description: The database's folder, if you want one of your own. It must exist
  - name: CHROMA_HOST
    description: Your own Chroma server, such as localhost. Another machine also needs --allow-host
  - name: CHROMA_PORT
    description: Its port, such as 8000
  - name: CHROMA_SSL
    description: With false, connects without TLS
  - name: ANONYMIZED_TELEMETRY
    default: "false"
    description: With false, sends no usage data
state: [/data, /home/mcp/.cache/chroma]
network: [chroma-onnx-models.s3.amazonaws.com]
waivers:
  - check: install-scripts
    reason: pypika has no wheel, so it is built from its source, which is locked by hash
tools:
  - chroma_list_collections
  - chroma_create_collection
  - chroma_peek_collection
  - chroma_get_collection_info
  - chroma_get_collection_count
  - chroma_modify_collection
  - chroma_fork_collection
  - chroma_delete_collection
  - chroma_add_documents
  - chroma_query_documents
  - chroma_get_documents
  - chroma_update_documents
  - chroma_delete_documents
smoke:
  setup: python -c 'import chromadb; chromadb.PersistentClient("/data").create_collection("papers")'
  calls:
    - tool: chroma_delete_collection # Only the call under reaches needs it.
      args: {collection_name: papers}
    - tool: chroma_create_collection
      args: {collection_name: notes}
    - tool: chroma_list_collections
      expect:
        - target: result.content[0].text
          matcher: {contains: notes}
  reaches:
    - {tool: chroma_query_documents, args: {collection_name: papers, query_texts: [tides]}, host: chroma-onnx-models.s3.amazonaws.com}
publish_image: true
