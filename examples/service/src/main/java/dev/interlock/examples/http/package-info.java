/** The HTTP interface, which runs on the event loop. */
@NullMarked
package dev.interlock.examples.http;

import org.jspecify.annotations.NullMarked;
