/** Runs a test under every order of its tasks, and hands back a short schedule that fails. */
@NullMarked
package dev.interlock.explore;

import org.jspecify.annotations.NullMarked;
