name: netlify
description: Manage Netlify projects and deploys
category: cloud
keywords: [hosting, website, static site]
upstream:
  package: "@netlify/mcp"
  package_version: "1.15.1"
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@netlify/mcp/dist/netlify-mcp.js]
env:
  - name: NETLIFY_PERSONAL_ACCESS_TOKEN
    required: true
    secret: true
    description: A personal access token
mounts:
  - name: workspace
    target: /workspace
    writable: true
    optional: true
    multiple: true
    description: The projects to deploy. The server writes an archive in each
network: [api.netlify.com, api.netlifysdk.com, docs.netlify.com]
tools:
  - netlify-coding-rules
  - netlify-user-services-reader
  - netlify-deploy-services-reader
  - netlify-deploy-services-updater
  - netlify-team-services-reader
  - netlify-project-services-reader
  - netlify-project-services-updater
  - netlify-extension-services-reader
  - netlify-extension-services-updater
smoke:
  env:
    NETLIFY_PERSONAL_ACCESS_TOKEN: placeholder
  reaches:
    - {tool: netlify-user-services-reader, host: api.netlify.com}
publish_image: true
