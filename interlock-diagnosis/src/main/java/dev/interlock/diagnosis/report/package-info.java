/** A report, and its three views: terminal text, findings.json and report.html. */
@NullMarked
package dev.interlock.diagnosis.report;

import org.jspecify.annotations.NullMarked;
