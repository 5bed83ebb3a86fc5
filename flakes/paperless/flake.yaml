name: paperless
description: Search, upload, tag and edit documents in Paperless-ngx
category: files
keywords: [scans, ocr, archive, document management, self-hosted]
upstream:
  repo: https://github.com/baruchiro/paperless-mcp
  package: "@baruchiro/paperless-mcp"
  package_version: 2.2.1
  license: ISC
runner: node
build:
  entrypoint: [node, node_modules/@baruchiro/paperless-mcp/build/index.js]
env:
  - {name: PAPERLESS_URL, required: true, description: "Your server's address, such as http://localhost:8000"}
  - {name: PAPERLESS_API_KEY, required: true, secret: true, description: The API token from your profile}
  - {name: PAPERLESS_PUBLIC_URL, description: "Another address for links to documents, such as https://paperless.example.com"}
  - {name: PAPERLESS_API_VERSION, description: The version of the REST API. The default is 9}
mounts:
  - {name: files, target: /files, optional: true, multiple: true, description: The folders with documents to upload}
tools:
  - bulk_edit_documents
  - post_document
  - list_documents
  - query_documents
  - get_document
  - get_document_content
  - search_documents
  - download_document
  - get_document_thumbnail
  - update_document
  - list_document_notes
  - create_document_note
  - delete_document_note
  - list_tags
  - create_tag
  - update_tag
  - delete_tag
  - bulk_edit_tags
  - list_correspondents
  - get_correspondent
  - create_correspondent
  - update_correspondent
  - delete_correspondent
  - bulk_edit_correspondents
  - list_document_types
  - get_document_type
  - create_document_type
  - update_document_type
  - delete_document_type
  - bulk_edit_document_types
  - list_custom_fields
  - get_custom_field
  - create_custom_field
  - update_custom_field
  - delete_custom_field
  - bulk_edit_custom_fields
  - list_mail_accounts
  - get_mail_account
  - process_mail_account
  - list_mail_rules
  - get_mail_rule
  - create_mail_rule
  - update_mail_rule
  - delete_mail_rule
smoke:
  env: {PAPERLESS_URL: "https://placeholder.invalid", PAPERLESS_API_KEY: placeholder}
  reaches:
    - {tool: list_tags, host: placeholder.invalid}
publish_image: true
