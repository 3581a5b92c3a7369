# Prometheus alerting rules. The thresholds are starting points.
groups:
  - name: breakwater
    rules:
      - alert: BreakwaterOutage
        expr: breakwater_healthy == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has an open breaker with no usable fallback"

      - alert: BreakwaterCallsFailing
        expr: |
          sum by (provider, model) (rate(breakwater_calls_total{outcome!~"ok|recovered|fallback|cancelled"}[5m]))
            / sum by (provider, model) (rate(breakwater_calls_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.provider }}/{{ $labels.model }} fail"

      - alert: BreakwaterBreakerOpen
        expr: max by (provider, model) (breakwater_breaker_state) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The breaker of {{ $labels.provider }}/{{ $labels.model }} stays open"

      - alert: BreakwaterProviderDegraded
        expr: |
          sum by (provider, model) (rate(breakwater_failed_attempts_total[5m]))
            / sum by (provider, model) (rate(breakwater_attempts_total[5m])) > 0.2
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.provider }}/{{ $labels.model }} fails {{ $value | humanizePercentage }} of attempts"

      - alert: BreakwaterCallsQueueing
        expr: min_over_time(breakwater_waiting_calls[5m]) > 50
        labels: { severity: warning }
        annotations:
          summary: "Calls to {{ $labels.provider }}/{{ $labels.model }} have been queueing on {{ $labels.instance }}"

      - alert: BreakwaterSettingsRefused
        expr: breakwater_settings_refused == 1
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} refused its new settings, and would start unguarded with them"

      - alert: BreakwaterClientNotGuarded
        expr: breakwater_client_hooked == 0
        labels: { severity: warning }
        annotations:
          summary: "Calls through {{ $labels.client }} on {{ $labels.instance }} are not guarded"

      - alert: BreakwaterDrillLeftOn
        expr: breakwater_drill_active == 1
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is still injecting faults"
