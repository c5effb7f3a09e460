/**
 * The goals of the Maven plugin: {@code check}, {@code catalog}, {@code sites} and {@code strip}.
 */
@NullMarked
package dev.interlock.maven;

import org.jspecify.annotations.NullMarked;
