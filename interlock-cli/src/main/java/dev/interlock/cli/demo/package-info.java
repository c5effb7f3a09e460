/** The {@code demo} command. */
@NullMarked
package dev.interlock.cli.demo;

import org.jspecify.annotations.NullMarked;
