name: jenkins
description: Read and run Jenkins jobs, with their builds, logs, test reports, nodes and queue
category: ci
keywords: [pipeline, builds, continuous integration]
upstream:
  repo: https://github.com/lanbaoshen/mcp-jenkins
  package: mcp-jenkins
  package_version: "3.6.0"
  license: MIT
runner: python
build:
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - '[ "$JENKINS_READ_ONLY" != true ] || set -- "$@" --read-only; exec "$0" "$@"'
    - mcp-jenkins
env:
  - {name: JENKINS_URL, required: true, description: "The controller, such as http://localhost:8080"}
  - {name: JENKINS_USERNAME, required: true, description: A user}
  - {name: JENKINS_PASSWORD, required: true, secret: true, description: That user's API token or password}
  - {name: JENKINS_READ_ONLY, description: "With true, offers only the tools that read"}
  - {name: JENKINS_TIMEOUT, description: How many seconds a request may take. The default is 5}
  - {name: JENKINS_VERIFY_SSL, description: "With false, does not check the controller's certificate"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - get_running_builds
  - get_build
  - get_build_scripts
  - get_build_console_output
  - get_build_test_report
  - get_build_test_failures
  - get_build_parameters
  - stop_build
  - get_pending_inputs
  - submit_input
  - get_all_build_artifacts
  - get_build_artifact
  - get_build_artifact_url
  - get_all_items
  - get_item
  - get_item_config
  - set_item_config
  - query_items
  - build_item
  - get_item_parameters
  - get_all_nodes
  - get_node
  - get_node_config
  - set_node_config
  - get_all_plugins
  - get_plugin
  - get_plugins_with_problems
  - get_plugins_with_backup
  - get_plugins_with_updates
  - get_plugin_dependency_graph
  - get_all_queue_items
  - get_queue_item
  - cancel_queue_item
  - get_all_views
  - get_view
  - run_groovy_script
smoke:
  env: {JENKINS_URL: "https://placeholder.invalid", JENKINS_USERNAME: placeholder, JENKINS_PASSWORD: placeholder}
  reaches:
    - {tool: get_all_items, host: placeholder.invalid}
publish_image: true
