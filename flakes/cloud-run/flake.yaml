name: cloud-run
description: Deploy to Google Cloud Run, and read its services and logs
category: cloud
keywords: [gcp, container, serverless, hosting]
upstream:
  repo: https://github.com/GoogleCloudPlatform/cloud-run-mcp
  package: "@google-cloud/cloud-run-mcp"
  package_version: "1.10.0"
  license: Apache-2.0
runner: node
build:
  entrypoint: [node, node_modules/@google-cloud/cloud-run-mcp/mcp-server.js]
env:
  - name: GOOGLE_APPLICATION_CREDENTIALS
    required: true
    file: read
    description: A credentials file, such as ~/.config/gcloud/application_default_credentials.json
  - name: GOOGLE_CLOUD_PROJECT
    description: The default project's ID, such as my-project-123
  - name: GOOGLE_CLOUD_REGION
    description: The default region, such as europe-west1
credentials:
  one_of:
    - [GOOGLE_APPLICATION_CREDENTIALS]
mounts:
  - name: workspace
    target: /workspace
    optional: true
    multiple: true
    description: The code to deploy
tools:
  - list_projects
  - create_project
  - list_services
  - get_service
  - get_service_log
  - deploy_local_folder
  - deploy_file_contents
  - deploy_container_image
# There is no smoke.reaches: unless the server gets a token from Google when it starts, each tool only says that there
# are no credentials.
smoke:
  env:
    GOOGLE_APPLICATION_CREDENTIALS: /smoke/placeholder.json
  setup: |
    echo {} >/smoke/placeholder.json
publish_image: true
waivers:
  - check: unmarked-secret
    reason: GOOGLE_APPLICATION_CREDENTIALS is the path of a file, not its contents.
