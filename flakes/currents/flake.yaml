name: currents
description: Read test runs and results from Currents
category: testing
keywords: [cypress, playwright, flaky]
upstream:
  package: "@currents/mcp"
  package_version: "2.1.1"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@currents/mcp/build/index.js]
env:
  - name: CURRENTS_API_KEY
    required: true
    secret: true
    description: Your Currents key
network: [api.currents.dev]
tools:
  - currents-get-projects
  - currents-get-runs
  - currents-get-run-details
  - currents-get-spec-instance
  - currents-get-spec-files-performance
  - currents-get-tests-performance
  - currents-get-tests-signatures
  - currents-get-test-results
smoke:
  env:
    CURRENTS_API_KEY: placeholder
  reaches:
    - {tool: currents-get-projects, host: api.currents.dev}
publish_image: true
