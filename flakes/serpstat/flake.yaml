name: serpstat
description: Research domains, keywords and backlinks, track rankings and audit sites with Serpstat
category: marketing
keywords: [seo, serp, competitors, search volume]
upstream:
  package: "@serpstat/serpstat-mcp-server"
  package_version: 1.1.5
  license: MIT
runner: node
build:
  entrypoint: [node, /app/node_modules/@serpstat/serpstat-mcp-server/dist/index.js]
workdir: /tmp # The server writes its logs into the current folder.
env:
  - {name: SERPSTAT_API_TOKEN, required: true, secret: true, description: Your API token}
  - {name: SERPSTAT_ENABLED_CATEGORIES, description: "The groups of tools to offer, such as domain,keywords,backlinks. The default is all"}
network: [api.serpstat.com]
tools:
  - get_domains_info
  - get_domain_competitors
  - get_domain_keywords
  - get_domain_urls
  - get_domain_regions_count
  - get_domain_uniq_keywords
  - get_market_categories
  - get_category_top_domains
  - get_keywords
  - get_related_keywords
  - get_keywords_info
  - get_keyword_suggestions
  - get_keyword_full_top
  - get_keyword_top_urls
  - get_keyword_competitors
  - get_keyword_top
  - get_backlinks_summary
  - get_anchors
  - get_active_backlinks
  - get_referring_domains
  - get_lost_backlinks
  - get_top10_anchors
  - get_top_pages_by_backlinks
  - get_backlinks_intersection
  - get_active_outlinks
  - get_active_outlink_domains
  - get_threat_backlinks
  - get_url_summary_traff
  - get_url_competitors
  - get_url_keywords
  - get_url_missing_keywords
  - create_project
  - delete_project
  - list_projects
  - get_credits_for_audit_stats
  - get_credits_stats
  - get_rt_projects_list
  - get_rt_project_status
  - get_rt_project_regions_list
  - get_rt_project_keyword_serp_history
  - get_rt_project_url_serp_history
  - get_site_audit_settings
  - set_site_audit_settings
  - start_site_audit
  - stop_site_audit
  - get_site_audit_results_by_categories
  - get_site_audit_history
  - get_site_audits_list
  - get_site_audit_scanned_urls_list
  - get_site_audit_project_default_settings
  - get_site_audit_bref_info
  - get_site_audit_deteailed_report
  - get_site_audit_pages_spec_errors
  - get_site_audit_elements_with_issues
  - page_audit_start_scan
  - page_audit_get_last_scans
  - page_audit_get_reports_for_page
  - page_audit_get_results_report
  - page_audit_rescan
  - page_audit_stop
  - page_audit_delete
  - page_audit_get_report_by_categories
  - page_audit_report_drill_down
  - page_audit_get_scan_names
  - page_audit_scan_logs
smoke:
  env: {SERPSTAT_API_TOKEN: placeholder}
  reaches:
    - {tool: get_backlinks_summary, args: {query: example.com}, host: api.serpstat.com}
publish_image: true
