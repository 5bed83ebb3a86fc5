name: aws-documentation
description: Search and read the documentation of AWS
category: docs
keywords: [amazon]
upstream:
  repo: https://github.com/awslabs/mcp
  package: awslabs.aws-documentation-mcp-server
  package_version: "1.2.3"
  license: Apache-2.0
runner: python
build:
  entrypoint: [awslabs.aws-documentation-mcp-server]
network: [docs.aws.amazon.com, proxy.search.docs.aws.com, api.contentrecs.docs.aws.com, awsdocs-neuron.readthedocs-hosted.com]
tools:
  - read_documentation
  - read_sections
  - search_table
  - search_documentation
  - recommend
smoke:
  reaches:
    - {tool: search_documentation, host: proxy.search.docs.aws.com}
publish_image: true
