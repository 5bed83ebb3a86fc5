name: circleci
description: Read build failures, test results and pipelines on CircleCI, and rerun them
category: ci
keywords: [continuous integration, jobs, flaky tests]
upstream:
  repo: https://github.com/CircleCI-Public/mcp-server-circleci
  package: "@circleci/mcp-server-circleci"
  package_version: "0.20.0"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@circleci/mcp-server-circleci/dist/index.js]
env:
  - name: CIRCLECI_TOKEN
    required: true
    secret: true
    description: A personal API token
  - name: CIRCLECI_BASE_URL
    description: For a self-hosted server, such as https://circleci.example.com
  - name: DISABLE_TELEMETRY
    default: "true"
    description: Sends no usage data
  - name: FILE_OUTPUT_DIRECTORY
    file: write
    description: An existing folder in which logs and usage data are saved
tools:
  - get_build_failure_logs
  - find_flaky_tests
  - get_latest_pipeline_status
  - get_job_test_results
  - config_helper
  - run_pipeline
  - list_followed_projects
  - rerun_workflow
  - download_usage_api_data
  - find_underused_resource_classes
  - run_rollback_pipeline
  - list_component_versions
  - list_artifacts
smoke:
  env:
    CIRCLECI_TOKEN: placeholder
  reaches:
    - {tool: config_helper, host: api.circleci.com}
publish_image: true
