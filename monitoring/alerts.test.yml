# promtool test rules monitoring/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 15s
tests:
  - name: a p99 above 5 s fires after a minute, through either client, and only for the slow lock
    interval: 15s
    input_series:
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="conn",site="s",le="5"}', values: 0+90x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="conn",site="s",le="10"}', values: 0+100x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="conn",site="s",le="+Inf"}', values: 0+100x20}
      - {series: 'interlock_lock_wait_histogram{instance="b",lock="conn",site="s",le="5"}', values: 0+90x20}
      - {series: 'interlock_lock_wait_histogram{instance="b",lock="conn",site="s",le="10"}', values: 0+100x20}
      - {series: 'interlock_lock_wait_histogram{instance="b",lock="conn",site="s",le="+Inf"}', values: 0+100x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="rarely-slow",site="s",le="5"}', values: 0+999x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="rarely-slow",site="s",le="10"}', values: 0+1000x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="rarely-slow",site="s",le="+Inf"}', values: 0+1000x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="idle",site="s",le="5"}', values: 0x20}
      - {series: 'interlock_lock_wait_seconds_bucket{instance="a",lock="idle",site="s",le="+Inf"}', values: 7x20}
    alert_rule_test:
      - {eval_time: 1m, alertname: InterlockSlowLock}
      - eval_time: 1m15s
        alertname: InterlockSlowLock
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, lock: conn}
            exp_annotations:
              summary: The wait p99 of lock "conn" on a is above 5 s
              description: &slow Find the site with the longest holds of this lock, and the long-hold findings in the log.
          - exp_labels: {severity: warning, instance: b, lock: conn}
            exp_annotations:
              summary: The wait p99 of lock "conn" on b is above 5 s
              description: *slow

  - name: a wait is stuck only if it goes on
    interval: 15s
    input_series:
      - {series: 'interlock_lock_oldest_wait_seconds{instance="wedged",lock="conn"}', values: 0+15x10}
      - {series: 'interlock_lock_oldest_wait_seconds{instance="paused",lock="conn"}', values: 0 0 0 45 0 0 0}
    promql_expr_test:
      - expr: ALERTS{alertstate="firing"}
        eval_time: 45s
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples:
          - {labels: '{alertname="InterlockStuckWait",instance="wedged"}', value: 1}

  - name: a deadlock fires at once, and is a warning once it has gone
    interval: 15s
    input_series:
      - {series: 'interlock_active_findings{instance="a",kind="deadlock"}', values: 0 0 1 1 0x60}
      - {series: 'interlock_findings_total{instance="a",kind="deadlock"}', values: 0 0 1x62}
      - {series: 'interlock_active_findings{instance="a",kind="long-hold"}', values: 1x64}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 15s}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30s
        exp_samples:
          - {labels: '{alertname="InterlockDeadlock"}', value: 1}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="InterlockPastDeadlock"}', value: 1}
      - {expr: ALERTS, eval_time: 12m}

  - name: stalls and late loops must last
    interval: 15s
    input_series:
      - {series: 'interlock_active_findings{instance="stuck",kind="stall"}', values: 1x8}
      - {series: 'interlock_loop_lag_seconds{instance="stuck",loop="io"}', values: 3+15x8}
      - {series: 'interlock_active_findings{instance="brief",kind="stall"}', values: 0 0 0 1 1 0}
      - {series: 'interlock_loop_lag_seconds{instance="brief",loop="io"}', values: 0 0 0 0 3 0}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples:
          - {labels: '{alertname="InterlockStall",instance="stuck"}', value: 1}
          - {labels: '{alertname="InterlockBlockedLoop",instance="stuck"}', value: 1}
