name: opensearch
description: Search OpenSearch indices
category: database
upstream:
  repo: https://github.com/opensearch-project/opensearch-mcp-server-py
  package: opensearch-mcp-server-py
  package_version: "0.12.0"
  license: Apache-2.0
runner: python
build:
  entrypoint: [opensearch-mcp-server-py]
filter_stdout: true
env:
  - name: OPENSEARCH_URL
    description: The cluster's URL
  - name: OPENSEARCH_USERNAME
    description: A user
  - name: OPENSEARCH_PASSWORD
    secret: true
    description: Its password
  - name: OPENSEARCH_NO_AUTH
    description: With true, connects without a login
tools:
  - ListIndexTool
  - IndexMappingTool
  - SearchIndexTool
  - GetShardsTool
  - GenericOpenSearchApiTool
publish_image: true
