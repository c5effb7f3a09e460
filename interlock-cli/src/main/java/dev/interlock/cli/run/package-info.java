/** The command that runs another with the agent in each of its JVMs. */
@NullMarked
package dev.interlock.cli.run;

import org.jspecify.annotations.NullMarked;
