/** What the sources and the wait graph share. */
@NullMarked
package dev.interlock.diagnosis.internal;

import org.jspecify.annotations.NullMarked;
