name: redmine
description: Work with the issues, projects, time entries and attachments of Redmine, through its REST API
category: productivity
keywords: [tickets, bug tracker, project management]
upstream:
  repo: https://github.com/runekaagaard/mcp-redmine
  package: mcp-redmine
  package_version: "2026.10.15.204909"
  license: MPL-2.0
runner: python
build:
  entrypoint: [mcp-redmine]
env:
  - {name: REDMINE_URL, required: true, description: "The instance, such as http://localhost:3000"}
  - {name: REDMINE_API_KEY, required: true, secret: true, description: Your API access key}
  - {name: REDMINE_READ_ONLY, description: "With 1, refuses requests that change anything"}
  - {name: REDMINE_CA_BUNDLE, file: read, description: The file of the authority that signed the instance's certificate}
  - {name: REDMINE_REQUEST_INSTRUCTIONS, file: read, description: A file with your own instructions for the tool redmine_request}
  - {name: REDMINE_ALLOWED_DIRECTORIES, default: /files, description: "The folders that attachments may use, with commas between them. The default is the mount"}
mounts:
  - {name: files, target: /files, writable: true, optional: true, description: The folder for attachments that you upload or download}
tools:
  - redmine_request
  - redmine_paths_list
  - redmine_paths_info
  - redmine_upload
  - redmine_download
  - redmine_attachment_image
smoke:
  env: {REDMINE_URL: "https://placeholder.invalid", REDMINE_API_KEY: placeholder}
  calls:
    - tool: redmine_paths_info
      args: {path_templates: ["/issues.json"]}
      expect:
        - target: result.content[0].text
          matcher: {contains: assigned_to_id}
  reaches:
    - {tool: redmine_request, args: {path: /issues.json}, host: placeholder.invalid}
publish_image: true
