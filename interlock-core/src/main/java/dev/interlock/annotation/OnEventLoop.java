package dev.interlock.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tells the checker that a method runs on an event loop, so that nothing it calls may wait for a
 * future or take a lock that is not declared brief. It holds for overriding methods too. On a type,
 * it holds for each method that is not private. Netty's handlers need no annotation.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface OnEventLoop {}
