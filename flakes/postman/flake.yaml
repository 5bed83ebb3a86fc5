name: postman
description: Work with Postman collections, specifications and environments
category: devtools
keywords: [api, rest, openapi, http]
upstream:
  repo: https://github.com/postmanlabs/postman-mcp-server
  package: "@postman/postman-mcp-server"
  package_version: "2.13.0"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@postman/postman-mcp-server/dist/src/index.js]
env:
  - name: POSTMAN_API_KEY
    required: true
    secret: true
    description: Your Postman key
  - name: POSTMAN_API_BASE_URL
    description: The API's URL, such as https://api.eu.postman.com for the EU region
network: [api.postman.com, api.eu.postman.com]
tools:
  - createCollection
  - createCollectionRequest
  - createCollectionResponse
  - createEnvironment
  - createMock
  - createSpec
  - createSpecFile
  - createWorkspace
  - duplicateCollection
  - generateCollection
  - generateSpecFromCollection
  - getAllSpecs
  - getAuthenticatedUser
  - getCollection
  - getCollections
  - getDuplicateCollectionTaskStatus
  - getEnabledTools
  - getEnvironment
  - getEnvironments
  - getGeneratedCollectionSpecs
  - getMock
  - getMocks
  - getSpec
  - getSpecCollections
  - getSpecDefinition
  - getSpecFile
  - getSpecFiles
  - getTaggedEntities
  - getWorkspace
  - getWorkspaces
  - publishMock
  - putCollection
  - putEnvironment
  - runCollection
  - searchPostmanElements
  - syncCollectionWithSpec
  - syncSpecWithCollection
  - updateCollectionRequest
  - updateMock
  - updateSpecFile
  - updateSpecProperties
  - updateWorkspace
smoke:
  env:
    POSTMAN_API_KEY: placeholder
  calls:
    - tool: getEnabledTools
      expect:
        - target: result.content[0].text
          matcher: {contains: createCollection}
  reaches:
    - {tool: searchPostmanElements, host: api.postman.com}
publish_image: true
