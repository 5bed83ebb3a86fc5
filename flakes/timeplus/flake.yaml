name: timeplus
description: Run streaming SQL on Timeplus, and explore Kafka topics
category: database
keywords: [proton, stream processing, real-time, iceberg]
upstream:
  repo: https://github.com/jovezhong/mcp-timeplus
  package: mcp-timeplus
  package_version: 0.1.6
  license: Apache-2.0
runner: python
build:
  entrypoint: [mcp-timeplus]
  install_scripts: [timeplus-connect]
env:
  - {name: TIMEPLUS_HOST, required: true, description: "The server's host, such as localhost"}
  - {name: TIMEPLUS_PORT, default: "8123", description: "Its HTTP port. For HTTPS, it is usually 8443"}
  - {name: TIMEPLUS_USER, default: default, description: A user}
  - {name: TIMEPLUS_PASSWORD, secret: true, description: Its password}
  - {name: TIMEPLUS_DATABASE, description: The default database}
  - {name: TIMEPLUS_SECURE, description: "With true, uses HTTPS"}
  - {name: TIMEPLUS_VERIFY, description: "With false, accepts a self-signed certificate"}
  - {name: TIMEPLUS_READ_ONLY, description: "With false, queries may write"}
  - {name: TIMEPLUS_KAFKA_CONFIG, secret: true, description: "For the Kafka tools, librdkafka's settings as JSON, such as {\"bootstrap.servers\": \"localhost:9092\"}"}
waivers:
  - check: install-scripts
    reason: timeplus-connect has no wheel for this Python, so it is built from its source, which is locked by hash
tools:
  - list_databases
  - list_tables
  - run_sql
  - list_kafka_topics
  - explore_kafka_topic
  - create_kafka_stream
  - connect_to_apache_iceberg
smoke:
  env: {TIMEPLUS_HOST: placeholder.invalid}
  reaches:
    - {tool: list_databases, host: "placeholder.invalid:8123"}
publish_image: true
