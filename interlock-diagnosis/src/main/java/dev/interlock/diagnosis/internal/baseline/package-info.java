/** The file of known findings that a project has accepted. */
@NullMarked
package dev.interlock.diagnosis.internal.baseline;

import org.jspecify.annotations.NullMarked;
