name: opensearch
description: Search OpenSearch indices
category: database
keywords: [full-text, logs]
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
    description: The cluster's URL, such as http://localhost:9200
  - name: OPENSEARCH_USERNAME
    description: A user
  - name: OPENSEARCH_PASSWORD
    secret: true
    description: Its password
  - name: OPENSEARCH_NO_AUTH
    description: With true, connects without a login
  - name: OPENSEARCH_CA_CERT_PATH
    file: read
    description: The file of the authority that signed the server's certificate
  - name: OPENSEARCH_CLIENT_CERT_PATH
    file: read
    description: The file of your client certificate
  - name: OPENSEARCH_CLIENT_KEY_PATH
    file: read
    description: The file of that certificate's key
tools:
  - ListIndexTool
  - IndexMappingTool
  - SearchIndexTool
  - GetShardsTool
  - GenericOpenSearchApiTool
# With a network, the server adds a few tools from OpenSearch's API specification, which it downloads when it starts.
smoke:
  env:
    OPENSEARCH_URL: http://placeholder.invalid:9200
    OPENSEARCH_USERNAME: placeholder
    OPENSEARCH_PASSWORD: placeholder
  reaches:
    - {tool: ListIndexTool, args: {}, host: "placeholder.invalid:9200"}
publish_image: true
