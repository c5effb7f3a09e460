package dev.interlock.diagnosis.report;

/**
 * The measured use of one lock, at one site, in one mode. Times are in seconds.
 *
 * @param lock the lock's name
 * @param site the class and method that took it
 * @param mode {@code read} or {@code write} for a read-write lock; anything else is exclusive
 * @param count the acquisitions
 * @param waitSeconds the sum of their waits
 * @param waitP99 a bound on 99 % of the waits
 * @param holdSeconds the sum of their holds
 * @param holdP99 a bound on 99 % of the holds
 */
public record LockRow(
    String lock,
    String site,
    String mode,
    long count,
    double waitSeconds,
    double waitP99,
    double holdSeconds,
    double holdP99) {}
