name: fabric-rti
description: Run KQL queries on Microsoft Fabric eventhouses and Azure Data Explorer, and manage eventstreams
category: database
keywords: [kusto, adx, real-time intelligence, activator, analytics]
upstream:
  repo: https://github.com/microsoft/fabric-rti-mcp
  package: microsoft-fabric-rti-mcp
  package_version: 0.6.2
  license: MIT
runner: python
build:
  # Of Azure's ways to log in, only a service principal works in the container.
  entrypoint: [env, AZURE_TOKEN_CREDENTIALS=EnvironmentCredential, microsoft-fabric-rti-mcp]
env:
  - {name: AZURE_TENANT_ID, required: true, description: The Microsoft Entra tenant's ID}
  - {name: AZURE_CLIENT_ID, required: true, description: The ID of a service principal with access to the cluster or workspace}
  - {name: AZURE_CLIENT_SECRET, required: true, secret: true, description: Its secret}
  - {name: KUSTO_SERVICE_URI, description: "The default cluster, such as https://mycluster.westus.kusto.windows.net"}
  - {name: KUSTO_SERVICE_DEFAULT_DB, description: The default database}
  - {name: KUSTO_ALLOW_UNKNOWN_SERVICES, description: "With false, connects only to the clusters that you configured"}
  - {name: FABRIC_RTI_ALLOWED_TOOLS, description: "The services or tools to offer, such as kusto. The default is all"}
  - {name: FASTMCP_CHECK_FOR_UPDATES, default: "off", description: Whether the FastMCP library asks PyPI for a newer version at each start}
tools:
  - kusto_known_services
  - kusto_query
  - kusto_command
  - kusto_show_command
  - kusto_list_entities
  - kusto_describe_database
  - kusto_describe_database_entity
  - kusto_graph_query
  - kusto_sample_entity
  - kusto_ingest_inline_into_table
  - kusto_deeplink_from_query
  - kusto_show_queryplan
  - kusto_diagnostics
  - eventstream_list
  - eventstream_get
  - eventstream_get_definition
  - eventstream_create
  - eventstream_update
  - eventstream_delete
  - eventstream_start_definition
  - eventstream_get_current_definition
  - eventstream_clear_definition
  - eventstream_add_sample_data_source
  - eventstream_add_custom_endpoint_source
  - eventstream_add_derived_stream
  - eventstream_add_eventhouse_destination
  - eventstream_add_custom_endpoint_destination
  - eventstream_validate_definition
  - eventstream_create_from_definition
  - eventstream_list_available_components
  - activator_list_artifacts
  - activator_create_trigger
  - map_list
  - map_get
  - map_get_definition
  - map_create
  - map_update_definition
  - map_update
  - map_delete
smoke:
  env: {AZURE_TENANT_ID: placeholder, AZURE_CLIENT_ID: placeholder, AZURE_CLIENT_SECRET: placeholder}
  calls:
    - tool: kusto_deeplink_from_query
      args: {cluster_uri: "https://placeholder.westus.kusto.windows.net", database: sales, query: print 1}
      expect:
        - {target: "result.content[0].text", matcher: {contains: dataexplorer.azure.com}}
publish_image: true
