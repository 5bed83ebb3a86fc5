name: mastra-docs
description: Read Mastra's documentation and migration guides
category: docs
keywords: [agents, typescript]
upstream:
  repo: https://github.com/mastra-ai/mastra
  package: "@mastra/mcp-docs-server"
  package_version: "1.2.27"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@mastra/mcp-docs-server/dist/stdio.js]
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The projects whose installed Mastra packages are read
network: [mastra.ai]
tools:
  - mastraDocs
  - mastraMigration
  - startMastraCourse
  - getMastraCourseStatus
  - startMastraCourseLesson
  - nextMastraCourseStep
  - clearMastraCourseHistory
  - getMastraHelp
  - listMastraPackages
  - getMastraExports
  - getMastraExportDetails
  - readMastraDocs
  - searchMastraDocs
smoke:
  calls:
    - tool: mastraMigration
      expect:
        - target: result.content[0].text
          matcher: {contains: upgrade-to-v1}
  reaches:
    - {tool: startMastraCourse, host: mastra.ai}
publish_image: true
