@import dev.interlock.diagnosis.report.Report
@import dev.interlock.diagnosis.report.ReportText
@param Report report
<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>Interlock report</title></head>
<body><pre>${ReportText.of(report)}</pre></body>
</html>
