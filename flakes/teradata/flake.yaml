name: teradata
description: Query a Teradata database, and examine its data quality, usage, permissions and lineage
category: database
keywords: [sql, vantage, data warehouse, dba]
upstream:
  repo: https://github.com/Teradata/teradata-mcp-server
  package: teradata-mcp-server
  package_version: 0.2.8
  license: MIT
runner: python
build:
  entrypoint: [teradata-mcp-server]
workdir: /output
env:
  - {name: DATABASE_URI, required: true, secret: true, description: "The database, such as teradata://USER:PASSWORD@localhost:1025/DATABASE"}
  - {name: LOGMECH, description: "The way to log in, such as LDAP. The default is TD2"}
  - {name: DEFAULT_ROW_LIMIT, description: The rows that a query returns unless it asks for more. The default is 1000}
  - {name: MAX_ROW_LIMIT, description: The most rows that a query may ask for. The default is 50000}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
mounts:
  - {name: output, target: /output, writable: true, optional: true, description: The folder in which base_saveDDL saves definitions}
tools:
  - graph_analyseDatabase
  - graph_bfsLevels
  - graph_connectedComponents
  - graph_detectCycles
  - graph_edgeContractDDL
  - graph_findRootObjects
  - graph_traceLineage
  - plot_line_chart
  - plot_pie_chart
  - plot_polar_chart
  - plot_radar_chart
  - rag_Execute_Workflow
  - base_columnMetadata
  - base_readQuery
  - base_saveDDL
  - sql_Analyze_Cluster_Stats
  - sql_Execute_Full_Pipeline
  - sql_Retrieve_Cluster_Queries
  - sec_userDbPermissions
  - sec_rolePermissions
  - sec_userRoles
  - dba_tableSpace
  - dba_tableSqlList
  - dba_userSqlList
  - dba_databaseSpace
  - dba_tableUsageImpact
  - dba_resusageSummary
  - dba_databaseVersion
  - dba_flowControl
  - dba_featureUsage
  - dba_userDelay
  - dba_sessionInfo
  - dba_systemSpace
  - qlty_missingValues
  - qlty_negativeValues
  - qlty_distinctCategories
  - qlty_standardDeviation
  - qlty_columnSummary
  - qlty_univariateStatistics
  - qlty_rowsWithMissingValues
  - base_databaseList
  - base_tableList
  - base_tableDDL
  - base_columnDescription
  - base_tablePreview
  - base_tableAffinity
  - base_tableUsage
smoke:
  env: {DATABASE_URI: "teradata://placeholder:placeholder@placeholder.invalid:1025/placeholder?cop=false"}
  reaches:
    - {tool: base_databaseList, host: "placeholder.invalid:1025"}
publish_image: true
