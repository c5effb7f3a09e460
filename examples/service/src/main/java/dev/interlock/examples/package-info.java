/** A timestamp service on Netty and SQLite. Start reading at {@link TimestampService}. */
@NullMarked
package dev.interlock.examples;

import org.jspecify.annotations.NullMarked;
