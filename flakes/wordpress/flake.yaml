name: wordpress
description: Manage a WordPress site's posts, pages, media, comments and users
category: web
keywords: [blog, cms, publishing, seo]
upstream:
  repo: https://github.com/docdyhr/mcp-wordpress
  package: "mcp-wordpress"
  package_version: "3.3.35"
  license: MIT
runner: node
build:
  entrypoint: [node, node_modules/mcp-wordpress/bin/mcp-wordpress.js]
env:
  - {name: WORDPRESS_SITE_URL, required: true, description: "Your site's address, such as https://blog.example.com"}
  - {name: WORDPRESS_USERNAME, required: true, description: Your user name}
  - {name: WORDPRESS_APP_PASSWORD, required: true, secret: true, description: An application password of that user}
  - {name: ALLOW_PRIVATE_URLS, description: "With true, accepts a site on localhost or a private network"}
  - {name: ALLOW_INSECURE_HTTP, description: "With true, accepts a site without HTTPS"}
  - {name: MCP_UPLOAD_BASE_DIR, default: /files, description: The folder from which media can be uploaded}
mounts:
  - {name: files, target: /files, optional: true, description: A folder with media to upload}
tools:
  - wp_test_auth
  - wp_get_auth_status
  - wp_switch_auth_method
  - wp_cache_stats
  - wp_cache_clear
  - wp_cache_warm
  - wp_cache_info
  - wp_list_comments
  - wp_get_comment
  - wp_create_comment
  - wp_update_comment
  - wp_delete_comment
  - wp_approve_comment
  - wp_spam_comment
  - wp_list_media
  - wp_get_media
  - wp_upload_media
  - wp_update_media
  - wp_delete_media
  - wp_list_pages
  - wp_get_page
  - wp_create_page
  - wp_update_page
  - wp_delete_page
  - wp_get_page_revisions
  - wp_performance_stats
  - wp_performance_history
  - wp_performance_benchmark
  - wp_performance_alerts
  - wp_performance_optimize
  - wp_performance_export
  - wp_list_posts
  - wp_get_post
  - wp_create_post
  - wp_update_post
  - wp_delete_post
  - wp_get_post_revisions
  - wp_seo_analyze_content
  - wp_seo_generate_metadata
  - wp_seo_bulk_update_metadata
  - wp_seo_generate_schema
  - wp_seo_validate_schema
  - wp_seo_suggest_internal_links
  - wp_seo_site_audit
  - wp_seo_track_serp
  - wp_seo_keyword_research
  - wp_seo_test_integration
  - wp_seo_get_live_data
  - wp_get_site_settings
  - wp_update_site_settings
  - wp_search_site
  - wp_get_application_passwords
  - wp_create_application_password
  - wp_delete_application_password
  - wp_check_version
  - wp_list_categories
  - wp_get_category
  - wp_create_category
  - wp_update_category
  - wp_delete_category
  - wp_list_tags
  - wp_get_tag
  - wp_create_tag
  - wp_update_tag
  - wp_delete_tag
  - wp_list_users
  - wp_get_user
  - wp_get_current_user
  - wp_create_user
  - wp_update_user
  - wp_delete_user
smoke:
  env: {WORDPRESS_SITE_URL: "https://placeholder.invalid", WORDPRESS_USERNAME: placeholder, WORDPRESS_APP_PASSWORD: placeholder}
  reaches:
    - {tool: wp_list_posts, args: {}, host: placeholder.invalid}
publish_image: true
