/** What Interlock reports: one result type for every source. */
@NullMarked
package dev.interlock.finding;

import org.jspecify.annotations.NullMarked;
