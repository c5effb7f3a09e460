/** How the views of a report are made. Not API. */
@NullMarked
package dev.interlock.diagnosis.report.internal;

import org.jspecify.annotations.NullMarked;
