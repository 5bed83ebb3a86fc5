name: azure
description: Query and manage Azure resources, as a service principal
category: cloud
keywords: [microsoft, blob storage, cosmos db, key vault, aks]
upstream:
  repo: https://github.com/microsoft/mcp
  package: "@azure/mcp"
  package_version: "2.0.5"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/@azure/mcp/index.js]
  system_packages: [libicu76]
# The server cannot exclude a namespace, so this names all but azd, which needs the Azure Developer CLI.
# With such a list it also leaves out its three extension tools, of which one needs the program azqr.
args:
  - server
  - start
  - --namespace=documentation
  - --namespace=foundry
  - --namespace=get_azure_bestpractices
  - --namespace=aks
  - --namespace=appconfig
  - --namespace=applens
  - --namespace=appservice
  - --namespace=role
  - --namespace=datadog
  - --namespace=managedlustre
  - --namespace=azuremigrate
  - --namespace=azureterraformbestpractices
  - --namespace=deploy
  - --namespace=deviceregistry
  - --namespace=eventgrid
  - --namespace=acr
  - --namespace=advisor
  - --namespace=bicepschema
  - --namespace=cosmos
  - --namespace=cloudarchitect
  - --namespace=communication
  - --namespace=compute
  - --namespace=confidentialledger
  - --namespace=containerapps
  - --namespace=eventhubs
  - --namespace=fileshares
  - --namespace=foundryextensions
  - --namespace=functionapp
  - --namespace=functions
  - --namespace=grafana
  - --namespace=keyvault
  - --namespace=kusto
  - --namespace=loadtesting
  - --namespace=marketplace
  - --namespace=quota
  - --namespace=monitor
  - --namespace=applicationinsights
  - --namespace=mysql
  - --namespace=policy
  - --namespace=postgres
  - --namespace=pricing
  - --namespace=redis
  - --namespace=resourcehealth
  - --namespace=search
  - --namespace=speech
  - --namespace=servicebus
  - --namespace=servicefabric
  - --namespace=signalr
  - --namespace=sql
  - --namespace=storage
  - --namespace=storagesync
  - --namespace=virtualdesktop
  - --namespace=wellarchitectedframework
  - --namespace=workbooks
# Some tools print on stdout that there is no display.
filter_stdout: true
env:
  - name: AZURE_TENANT_ID
    required: true
    description: The tenant's ID, such as 00000000-0000-0000-0000-000000000000
  - name: AZURE_CLIENT_ID
    required: true
    description: The service principal's application ID, in the same form
  - name: AZURE_CLIENT_SECRET
    required: true
    secret: true
    description: Its secret
  - name: AZURE_SUBSCRIPTION_ID
    description: The default subscription's ID, in the same form
  - name: AZURE_MCP_COLLECT_TELEMETRY
    default: "false"
    description: Whether usage data is sent
tools:
  - documentation
  - foundry
  - get_azure_bestpractices
  - aks
  - appconfig
  - applens
  - appservice
  - role
  - datadog
  - managedlustre
  - azuremigrate
  - azureterraformbestpractices
  - deploy
  - deviceregistry
  - eventgrid
  - acr
  - advisor
  - bicepschema
  - cosmos
  - cloudarchitect
  - communication
  - compute
  - confidentialledger
  - containerapps
  - eventhubs
  - fileshares
  - foundryextensions
  - functionapp
  - functions
  - grafana
  - keyvault
  - kusto
  - loadtesting
  - marketplace
  - quota
  - monitor
  - applicationinsights
  - mysql
  - policy
  - postgres
  - pricing
  - redis
  - resourcehealth
  - search
  - speech
  - servicebus
  - servicefabric
  - signalr
  - sql
  - storage
  - storagesync
  - virtualdesktop
  - wellarchitectedframework
  - workbooks
  - group_list
  - group_resource_list
  - subscription_list
smoke:
  env:
    AZURE_TENANT_ID: 00000000-0000-4000-8000-000000000000
    AZURE_CLIENT_ID: placeholder
    AZURE_CLIENT_SECRET: placeholder
  reaches:
    - {tool: subscription_list, host: login.microsoftonline.com}
publish_image: true
