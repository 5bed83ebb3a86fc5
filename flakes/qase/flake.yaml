name: qase
description: Manage test cases, runs, results and defects in Qase
category: testing
keywords: [qa, test management, qql]
upstream:
  repo: https://github.com/qase-tms/qase-mcp-server
  package: "@qase/mcp-server"
  package_version: 2.7.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@qase/mcp-server/build/index.js]
env:
  - {name: QASE_API_TOKEN, required: true, secret: true, description: An API token}
  - {name: QASE_API_DOMAIN, description: "The API host of an enterprise instance. The default is api.qase.io"}
mounts:
  - {name: files, target: /files, optional: true, multiple: true, description: The files to attach}
tools:
  - qase_api
  - qase_attachment_upload
  - qase_case_bulk_create
  - qase_case_upsert
  - qase_ci_report
  - qase_defect_upsert
  - qase_discover_tools
  - qase_get
  - qase_project_context
  - qase_regression_run
  - qase_result_record
  - qase_run_complete
  - qase_run_upsert
  - qase_suite_upsert
  - qase_triage_defect
  - qql_help
  - qql_search
smoke:
  env: {QASE_API_TOKEN: placeholder}
  reaches:
    - {tool: qase_case_upsert, host: api.qase.io}
publish_image: true
