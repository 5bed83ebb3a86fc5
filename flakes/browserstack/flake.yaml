name: browserstack
description: Run and read tests on BrowserStack
category: testing
keywords: [cross-browser, mobile, devices]
upstream:
  repo: https://github.com/browserstack/mcp-server
  package: "@browserstack/mcp-server"
  package_version: "1.4.2"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@browserstack/mcp-server/dist/index.js]
env:
  - name: BROWSERSTACK_USERNAME
    required: true
    description: Your user
  - name: BROWSERSTACK_ACCESS_KEY
    required: true
    secret: true
    description: Its key
  - name: MCP_UPLOAD_BASE_DIR
    file: read
    description: The folder with the apps and files to upload
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The projects whose tests Percy looks for
network: ["*.browserstack.com", percy.io]
tools:
  - accessibilityExpert
  - startAccessibilityScan
  - createAccessibilityAuthConfig
  - getAccessibilityAuthConfig
  - fetchAccessibilityIssues
  - setupBrowserStackAutomateTests
  - percyVisualTestIntegrationAgent
  - expandPercyVisualTesting
  - addPercySnapshotCommands
  - listTestFiles
  - runPercyScan
  - fetchPercyChanges
  - managePercyBuildApproval
  - runAppLiveSession
  - runBrowserLiveSession
  - createProjectOrFolder
  - createTestCase
  - updateTestCase
  - listTestCases
  - listFolders
  - listTestCaseTemplates
  - createTestRun
  - listTestRuns
  - updateTestRun
  - addTestResult
  - uploadProductRequirementFile
  - createTestCasesFromFile
  - createLCASteps
  - listTestPlans
  - getTestPlan
  - listSubTestPlans
  - getSubTestPlan
  - takeAppScreenshot
  - runAppTestsOnBrowserStack
  - setupBrowserStackAppAutomateTests
  - getFailureLogs
  - fetchAutomationScreenshots
  - listSessions
  - fetchSelfHealedSelectors
  - prepareSelfHealingPlan
  - fetchBuildInsights
  - fetchRCA
  - getBuildId
  - listBuildId
  - listTestIds
  - askBrowserStackAI
smoke:
  env:
    BROWSERSTACK_USERNAME: placeholder
    BROWSERSTACK_ACCESS_KEY: placeholder
  reaches:
    - {tool: listTestFiles, host: api.browserstack.com}
publish_image: true
