name: yahoo-finance
description: Get stock prices, company figures and news from Yahoo Finance, through the unofficial yfinance library
category: finance
keywords: [quotes, ticker, market, dividends, earnings]
upstream:
  repo: https://github.com/maxscheijen/mcp-yahoo-finance
  package: mcp-yahoo-finance
  package_version: "0.2.0"
  license: MIT
runner: python
build:
  entrypoint: [mcp-yahoo-finance]
network: ["*.yahoo.com"]
tools:
  - get_current_stock_price
  - get_rich_quote
  - get_company_overview
  - get_symbol_comparison
  - get_performance_analysis
  - get_stock_price_by_date
  - get_stock_price_date_range
  - get_historical_stock_prices
  - get_dividends
  - get_stock_splits
  - get_capital_gains
  - get_upcoming_dividends
  - get_earnings_analytics
  - get_income_statement
  - get_cashflow
  - get_earning_dates
  - get_news
  - get_recommendations
  - get_option_expiration_dates
  - get_option_chain
  - get_option_summary
smoke:
  reaches:
    - {tool: get_current_stock_price, args: {symbol: AAPL}, host: fc.yahoo.com}
publish_image: true
