/** Words a failing schedule. */
@NullMarked
package dev.interlock.explore.internal.report;

import org.jspecify.annotations.NullMarked;
