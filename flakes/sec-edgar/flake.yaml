name: sec-edgar
description: Read the filings, financial statements and insider trades of US companies in the SEC's EDGAR
category: finance
keywords: [10-k, xbrl, stocks, annual report, form 4]
upstream:
  repo: https://github.com/stefanoamorelli/sec-edgar-mcp
  package: sec-edgar-mcp
  package_version: 1.1.0
  license: AGPL-3.0
runner: python
build:
  entrypoint: [sec-edgar-mcp]
env:
  - {name: SEC_EDGAR_USER_AGENT, required: true, description: "Your name and email address, which the SEC asks for, such as Jane Doe (jane@example.com)"}
network: ["*.sec.gov"]
tools:
  - get_cik_by_ticker
  - get_company_info
  - search_companies
  - get_company_facts
  - get_recent_filings
  - get_filing_content
  - analyze_8k
  - get_filing_sections
  - get_financials
  - get_segment_data
  - get_key_metrics
  - compare_periods
  - discover_company_metrics
  - get_xbrl_concepts
  - discover_xbrl_concepts
  - get_insider_transactions
  - get_insider_summary
  - get_form4_details
  - analyze_form4_transactions
  - analyze_insider_sentiment
  - get_recommended_tools
smoke:
  env: {SEC_EDGAR_USER_AGENT: Placeholder (placeholder@example.invalid)}
  calls:
    - tool: get_recommended_tools
      args: {form_type: 10-K}
      expect:
        - {target: "result.content[0].text", matcher: {contains: get_financials}}
  reaches:
    - {tool: get_cik_by_ticker, args: {ticker: AAPL}, host: www.sec.gov}
publish_image: true
