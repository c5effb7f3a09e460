# Prometheus alert rules for Interlock. With another metric prefix, replace "interlock_" throughout.
groups:
  - name: interlock
    rules:
      # The second name in each pair is how the buckets arrive through Micrometer.
      - alert: InterlockSlowLock
        expr: |
          histogram_quantile(0.99, sum without (site, mode) (
            rate(interlock_lock_wait_seconds_bucket[2m]) or rate(interlock_lock_wait_histogram[2m])
          )) > 5
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: 'The wait p99 of lock "{{ $labels.lock }}" on {{ $labels.instance }} is above 5 s'
          description: Find the site with the longest holds of this lock, and the long-hold findings in the log.

      # A wait that never ends never reaches a histogram.
      - alert: InterlockStuckWait
        expr: interlock_lock_oldest_wait_seconds > 30
        for: 15s
        labels:
          severity: critical
        annotations:
          summary: 'A thread on {{ $labels.instance }} has waited over 30 s for lock "{{ $labels.lock }}"'
          description: The live report shows the holder's stack. Read the bundle before restarting.

      # These kinds are proven, so there is nothing to wait for.
      - alert: InterlockDeadlock
        expr: interlock_active_findings{kind=~"deadlock|starvation|abandoned-lock"} > 0
        labels:
          severity: critical
        annotations:
          summary: '{{ $labels.instance }} hangs: {{ $labels.kind }}'
          description: /v1/health gives the cause. Read the bundle before restarting.

      # Interlock's own locks throw instead of hanging, and a restart ends a hang but not its cause.
      - alert: InterlockPastDeadlock
        expr: |
          increase(interlock_findings_total{kind="deadlock"}[10m]) > 0
            unless interlock_active_findings{kind="deadlock"} > 0
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} had a deadlock in the last ten minutes'
          description: Search the log for DEADLOCK DETECTED.

      - alert: InterlockStall
        expr: interlock_active_findings{kind="stall"} > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: 'A thread that others need, or a heartbeat, has stalled on {{ $labels.instance }}'
          description: /v1/health gives the cause.

      - alert: InterlockBlockedLoop
        expr: interlock_loop_lag_seconds > 2
        for: 30s
        labels:
          severity: warning
        annotations:
          summary: 'Event loop "{{ $labels.loop }}" on {{ $labels.instance }} is over 2 s behind'
          description: The live report shows what its thread is doing. Offload that work.
