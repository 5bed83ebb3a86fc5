name: elasticsearch
description: List and search Elasticsearch indices
category: database
keywords: [elastic, full-text, elk]
upstream:
  repo: https://github.com/elastic/mcp-server-elasticsearch
  package: "@elastic/mcp-server-elasticsearch"
  package_version: "0.3.1"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@elastic/mcp-server-elasticsearch/dist/index.js]
filter_stdout: true
env:
  - name: ES_URL
    required: true
    description: The cluster's URL, such as http://localhost:9200
  - name: ES_API_KEY
    secret: true
    description: An API key, instead of a login
  - name: ES_USERNAME
    description: A user
  - name: ES_PASSWORD
    secret: true
    description: Its password
  - name: ES_CA_CERT
    file: read
    description: The file of the authority that signed the server's certificate
  - name: OTEL_SDK_DISABLED
    default: "true"
    description: With true, the server collects no traces, and does not look for a cloud provider's metadata service
tools:
  - list_indices
  - get_mappings
  - search
  - get_shards
smoke:
  env:
    ES_URL: https://placeholder.invalid
  reaches:
    - {tool: list_indices, host: placeholder.invalid}
publish_image: true
