name: rabbitmq
description: Inspect and manage a RabbitMQ broker's queues, exchanges and users; a tool call gives its address and login
category: devtools
keywords: [amqp, message queue, amazon mq, messaging]
upstream:
  repo: https://github.com/amazon-mq/mcp-server-rabbitmq
  package: amq-mcp-server-rabbitmq
  package_version: 4.0.0
  license: Apache-2.0
runner: python
build:
  # The server takes its switch only as an argument.
  entrypoint:
    - sh
    - -c
    - '[ "$RABBITMQ_ALLOW_WRITE" != true ] || set -- "$@" --allow-mutative-tools; exec "$0" "$@"'
    - amq-mcp-server-rabbitmq
args: ["--management-port=${RABBITMQ_MANAGEMENT_PORT}"]
env:
  - {name: RABBITMQ_ALLOW_WRITE, description: "With true, adds the tools that change the broker"}
  - {name: RABBITMQ_MANAGEMENT_PORT, description: "The port of the broker's management API, such as 15672. For a broker on this machine, forward it and the AMQP port with --host-port"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - rabbitmq_broker_initialize_connection
  - rabbitmq_broker_initialize_connection_with_oauth
  - rabbitmq_broker_select
  - rabbitmq_broker_list_registered_brokers
  - rabbitmq_broker_get_guideline
  - rabbitmq_broker_get_skill
  - rabbitmq_broker_list_queues
  - rabbitmq_broker_list_exchanges
  - rabbitmq_broker_list_vhosts
  - rabbitmq_broker_get_queue_info
  - rabbitmq_broker_get_exchange_info
  - rabbitmq_broker_list_shovels
  - rabbitmq_broker_get_shovel_info
  - rabbitmq_broker_get_cluster_nodes_info
  - rabbitmq_broker_list_connections
  - rabbitmq_broker_list_consumers
  - rabbitmq_broker_list_users
  - rabbitmq_broker_is_in_alarm
  - rabbitmq_broker_is_quorum_critical
  - rabbitmq_broker_get_broker_definition
  - rabbitmq_broker_get_bindings
  - rabbitmq_broker_get_node_information
  - rabbitmq_broker_list_policies
  - rabbitmq_broker_get_policy
  - rabbitmq_broker_get_messages
  - rabbitmq_broker_list_channels
  - rabbitmq_broker_get_permissions
  - rabbitmq_broker_compare_definitions
  - rabbitmq_broker_check_migration_readiness
  - rabbitmq_broker_check_local_alarms
  - rabbitmq_broker_check_certificate_expiration
  - rabbitmq_broker_check_protocol_listener
  - rabbitmq_broker_check_virtual_hosts
  - rabbitmq_broker_list_feature_flags
  - rabbitmq_broker_list_deprecated_features
  - rabbitmq_broker_whoami
  - rabbitmq_broker_get_overview
  - rabbitmq_broker_find_queues_by_threshold
  - rabbitmq_broker_get_connection_churn
smoke:
  calls:
    - tool: rabbitmq_broker_get_guideline
      args: {guideline_name: rabbitmq_quorum_queue_migration_guide}
      expect:
        - {target: "result.content[0].text", matcher: {regex: "(?i)quorum queues"}}
publish_image: true
