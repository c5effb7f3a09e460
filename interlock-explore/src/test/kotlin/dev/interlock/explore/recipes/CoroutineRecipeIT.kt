package dev.interlock.explore.recipes

import dev.interlock.explore.Explorer
import dev.interlock.explore.ScheduleFailure
import dev.interlock.point.YieldPoint
import java.time.Duration
import java.util.concurrent.Executors
import java.util.concurrent.TimeUnit.SECONDS
import java.util.concurrent.atomic.AtomicInteger
import kotlin.time.Duration.Companion.hours
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.asCoroutineDispatcher
import kotlinx.coroutines.asExecutor
import kotlinx.coroutines.delay
import kotlinx.coroutines.future.await
import kotlinx.coroutines.future.future
import kotlinx.coroutines.launch
import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.Assertions.assertTrue
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.assertThrows

private val READ = YieldPoint.of("coroutines::deposit::after_read")

private suspend fun deposit(balance: AtomicInteger, loop: CoroutineDispatcher) {
  val seen = balance.get()
  READ.pass(loop.asExecutor()).await()
  balance.set(seen + 1)
}

class CoroutineRecipeIT {
  @Test
  fun aGatePinsTheLostDeposit() {
    val balance = AtomicInteger()
    Executors.newSingleThreadExecutor().asCoroutineDispatcher().use { loop ->
      READ.gate().onlyPass(1).arm().use { gate ->
        val first = CoroutineScope(loop).future { deposit(balance, loop) }
        gate.awaitArrival(Duration.ofSeconds(60))
        CoroutineScope(loop).future { deposit(balance, loop) }.get(60, SECONDS)
        gate.releaseOne()
        first.get(60, SECONDS)
      }
    }
    assertEquals(1, balance.get())
  }

  @Test
  fun theExplorerFindsIt() {
    val failure = assertThrows<ScheduleFailure> {
      Explorer.create().explore { run ->
        val balance = AtomicInteger()
        val loop = run.executor("loop").asCoroutineDispatcher()
        run.await(CoroutineScope(loop).future { repeat(2) { launch { deposit(balance, loop) } } })
        assertEquals(2, balance.get())
      }
    }
    assertEquals("expected: <2> but was: <1>", failure.cause?.message)
  }

  @Test
  fun depositsInTurnPassAndDelaysAreVirtual() {
    val result = Explorer.create().explore { run ->
      val balance = AtomicInteger()
      val loop = run.executor("loop").asCoroutineDispatcher()
      run.await(CoroutineScope(loop).future { repeat(2) { deposit(balance, loop); delay(1.hours) } })
      assertEquals(2, balance.get())
    }
    assertTrue(result.exhaustive())
  }

  @Test
  fun anExceptionInALaunchedCoroutineIsNotLost() {
    val failure = assertThrows<ScheduleFailure> {
      Explorer.create().explore { run ->
        CoroutineScope(run.executor("loop").asCoroutineDispatcher()).launch { error("boom") }
      }
    }
    assertEquals("boom", failure.cause?.message)
  }
}
