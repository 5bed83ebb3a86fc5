name: smartbear
description: Work with BugSnag errors, Swagger APIs, PactFlow contracts, and tests in Reflect, Zephyr and QMetry; each product's tools appear once it has a key
category: testing
keywords: [swaggerhub, pact broker, crash reports, test management, collaborator, openapi]
upstream:
  repo: https://github.com/SmartBear/smartbear-mcp
  package: "@smartbear/mcp"
  package_version: 0.44.0
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@smartbear/mcp/dist/index.js]
env:
  - {name: BUGSNAG_AUTH_TOKEN, secret: true, description: A personal token for BugSnag}
  - {name: BUGSNAG_PROJECT_API_KEY, secret: true, description: The key of the one BugSnag project to work on}
  - {name: BUGSNAG_ENDPOINT, description: "Your own BugSnag's API, such as http://localhost:49000"}
  - {name: SWAGGER_API_KEY, secret: true, description: An API key for Swagger}
  - {name: SWAGGER_FUNCTIONAL_TESTING_API_TOKEN, secret: true, description: A token for Swagger Functional Testing}
  - {name: PACT_BROKER_BASE_URL, description: "Your PactFlow or Pact Broker, such as https://example.pactflow.io or http://localhost:9292"}
  - {name: PACT_BROKER_TOKEN, secret: true, description: A token for PactFlow}
  - {name: PACT_BROKER_USERNAME, description: A user of your Pact Broker}
  - {name: PACT_BROKER_PASSWORD, secret: true, description: Its password}
  - {name: REFLECT_API_TOKEN, secret: true, description: A token for Reflect}
  - {name: ZEPHYR_API_TOKEN, secret: true, description: A token for Zephyr}
  - {name: ZEPHYR_BASE_URL, description: "Zephyr's API in another region, such as https://eu.api.zephyrscale.smartbear.com/v2"}
  - {name: QMETRY_API_KEY, secret: true, description: An API key for QMetry}
  - {name: QMETRY_BASE_URL, description: "Your QMetry. The default is https://testmanagement.qmetry.com"}
  - {name: QTM4J_API_KEY, secret: true, description: An API key for QMetry for Jira}
  - {name: QTM4J_AUTOMATION_API_KEY, secret: true, description: Its key for uploading test results}
  - {name: QTM4J_BASE_URL, description: "Its address. The default is https://qtmcloud.qmetry.com"}
  - {name: BEARQ_API_TOKEN, secret: true, description: A token for BearQ}
  - {name: COLLABORATOR_BASE_URL, description: "Your Collaborator, such as http://localhost:8080"}
  - {name: COLLABORATOR_USERNAME, description: Your user name there}
  - {name: COLLABORATOR_LOGIN_TICKET, secret: true, description: Its login ticket}
credentials:
  one_of:
    - [BUGSNAG_AUTH_TOKEN]
    - [SWAGGER_API_KEY]
    - [SWAGGER_FUNCTIONAL_TESTING_API_TOKEN]
    - [PACT_BROKER_BASE_URL, PACT_BROKER_TOKEN]
    - [PACT_BROKER_BASE_URL, PACT_BROKER_USERNAME, PACT_BROKER_PASSWORD]
    - [REFLECT_API_TOKEN]
    - [ZEPHYR_API_TOKEN]
    - [QMETRY_API_KEY]
    - [QTM4J_API_KEY]
    - [BEARQ_API_TOKEN]
    - [COLLABORATOR_BASE_URL, COLLABORATOR_USERNAME, COLLABORATOR_LOGIN_TICKET]
mounts:
  - {name: files, target: /files, optional: true, description: The folder with test results to upload to QMetry}
tools:
  - bugsnag_get_build
  - bugsnag_get_current_project
  - bugsnag_get_error
  - bugsnag_get_event
  - bugsnag_get_event_details_from_dashboard_url
  - bugsnag_get_events_on_an_error
  - bugsnag_get_network_endpoint_groupings
  - bugsnag_get_release
  - bugsnag_get_span_group
  - bugsnag_get_trace
  - bugsnag_list_project_errors
  - bugsnag_list_project_event_filters
  - bugsnag_list_projects
  - bugsnag_list_releases
  - bugsnag_list_span_groups
  - bugsnag_list_spans
  - bugsnag_list_trace_fields
  - bugsnag_set_network_endpoint_groupings
  - bugsnag_update_error
  - reflect_add_prompt_step
  - reflect_add_segment
  - reflect_cancel_suite_execution
  - reflect_connect_to_session
  - reflect_create_segment
  - reflect_create_test
  - reflect_delete_previous_step
  - reflect_execute_suite
  - reflect_get_screenshot
  - reflect_get_suite_execution_status
  - reflect_get_test_detail
  - reflect_get_test_status
  - reflect_list_segments
  - reflect_list_suite_executions
  - reflect_list_suites
  - reflect_list_tests
  - reflect_run_test
  - smartbear_list_integrations
  - zephyr_create_folder
  - zephyr_create_test_case
  - zephyr_create_test_case_issue_link
  - zephyr_create_test_case_steps
  - zephyr_create_test_case_web_link
  - zephyr_create_test_cycle
  - zephyr_create_test_cycle_issue_link
  - zephyr_create_test_cycle_web_link
  - zephyr_create_test_execution
  - zephyr_create_test_execution_issue_link
  - zephyr_create_test_script
  - zephyr_get_environments
  - zephyr_get_folders
  - zephyr_get_issue_link_test_cases
  - zephyr_get_priorities
  - zephyr_get_project
  - zephyr_get_projects
  - zephyr_get_statuses
  - zephyr_get_test_case
  - zephyr_get_test_case_links
  - zephyr_get_test_case_steps
  - zephyr_get_test_cases
  - zephyr_get_test_cycle
  - zephyr_get_test_cycle_links
  - zephyr_get_test_cycles
  - zephyr_get_test_cycles_linked_to_a_jira_issue
  - zephyr_get_test_execution
  - zephyr_get_test_execution_links
  - zephyr_get_test_execution_steps
  - zephyr_get_test_executions
  - zephyr_get_test_executions_linked_to_a_jira_issue
  - zephyr_get_test_plans
  - zephyr_get_test_script
  - zephyr_update_test_case
  - zephyr_update_test_cycle
  - zephyr_update_test_execution
  - zephyr_update_test_execution_steps
# The server lists only the tools of the products that it has a key for.
smoke:
  env: {BUGSNAG_AUTH_TOKEN: placeholder, REFLECT_API_TOKEN: placeholder, ZEPHYR_API_TOKEN: placeholder}
  reaches:
    - {tool: bugsnag_list_projects, host: api.bugsnag.com}
    - {tool: zephyr_get_projects, host: api.zephyrscale.smartbear.com}
publish_image: true
