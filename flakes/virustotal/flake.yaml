name: virustotal
description: Look up files, domains, addresses and threats in VirusTotal and Google Threat Intelligence
category: security
keywords: [malware, ioc, hash, reputation, gti]
upstream:
  repo: https://github.com/google/mcp-security
  package: gti-mcp
  package_version: "0.1.3"
  license: Apache-2.0
runner: python
build:
  entrypoint: [gti_mcp]
env:
  - {name: VT_APIKEY, required: true, secret: true, description: Your VirusTotal key}
mounts:
  - {name: files, target: /files, optional: true, description: The files that analyse_file may upload. VirusTotal shares them with its community}
network: ["*.virustotal.com"]
tools:
  - get_collection_report
  - get_entities_related_to_a_collection
  - search_threats
  - search_campaigns
  - search_threat_actors
  - search_malware_families
  - search_software_toolkits
  - search_threat_reports
  - search_vulnerabilities
  - get_collection_timeline_events
  - get_collection_mitre_tree
  - create_collection
  - update_collection_attributes
  - update_iocs_in_collection
  - get_collection_feature_matches
  - get_collections_commonalities
  - get_collection_rules
  - get_file_report
  - get_entities_related_to_a_file
  - get_file_behavior_report
  - get_file_behavior_summary
  - analyse_file
  - search_digital_threat_monitoring
  - search_iocs
  - get_hunting_ruleset
  - get_entities_related_to_a_hunting_ruleset
  - get_domain_report
  - get_entities_related_to_a_domain
  - get_ip_address_report
  - get_entities_related_to_an_ip_address
  - list_threat_profiles
  - get_threat_profile
  - get_threat_profile_recommendations
  - get_threat_profile_associations_timeline
  - get_url_report
  - get_entities_related_to_an_url
smoke:
  env: {VT_APIKEY: placeholder}
  reaches:
    - {tool: get_domain_report, args: {domain: example.com}, host: www.virustotal.com}
publish_image: true
