/** Joins the searches, the runner and the reports into one exploration. */
@NullMarked
package dev.interlock.explore.internal;

import org.jspecify.annotations.NullMarked;
