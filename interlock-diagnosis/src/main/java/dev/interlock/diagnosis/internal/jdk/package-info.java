/** What only the private fields of the JDK tell. Nothing here takes a lock or writes a field. */
@NullMarked
package dev.interlock.diagnosis.internal.jdk;

import org.jspecify.annotations.NullMarked;
