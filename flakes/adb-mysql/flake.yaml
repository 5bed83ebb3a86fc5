name: adb-mysql
description: Query AnalyticDB for MySQL
category: database
keywords: [alibaba, sql]
upstream:
  repo: https://github.com/aliyun/alibabacloud-adb-mysql-mcp-server
  package: adb-mysql-mcp-server
  package_version: "2.0.0"
  license: Apache-2.0
runner: python
build:
  entrypoint: [adb-mysql-mcp-server]
  install_scripts: [alibabacloud-tea]
filter_stdout: true
env:
  - name: ADB_MYSQL_HOST
    required: true
    description: The cluster's host name, such as db.example.com, or localhost for a tunnel to it
  - name: ADB_MYSQL_PORT
    description: Its port, such as 3306
  - name: ADB_MYSQL_USER
    required: true
    description: A user
  - name: ADB_MYSQL_PASSWORD
    required: true
    secret: true
    description: Its password
  - name: ADB_MYSQL_DATABASE
    description: The database
  - name: ENABLE_SQL_WRITE_TOOLS
    description: With true, statements may write
waivers:
  - check: install-scripts
    reason: alibabacloud-tea has no wheel, so it is built from its source, which is locked by hash
tools:
  - execute_sql
  - get_query_plan
  - get_execution_plan
smoke:
  services: [mysql]
  env:
    ADB_MYSQL_HOST: mysql
    ADB_MYSQL_USER: placeholder
    ADB_MYSQL_PASSWORD: placeholder
    ADB_MYSQL_DATABASE: placeholder
  calls:
    - tool: execute_sql
      args: {query: "SELECT CONCAT(DATABASE(), ' ', 6 * 7) AS answer"}
      expect:
        - target: result.content[0].text
          matcher: {contains: placeholder 42}
publish_image: true
