// Counts a puzzle's solutions through the C API and JNA, while other threads work.
// Run it with: java -cp /usr/share/java/jna.jar CountWhileBusy.java PUZZLE
import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import java.lang.ref.Reference;
import java.math.BigInteger;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

public class CountWhileBusy {
  interface Edgematch extends Library {
    int CONTINUE = 0;

    interface Warning extends Callback {
      int invoke(Pointer user, String message);
    }

    Pointer edgematch_options_new(PointerByReference error);
    int edgematch_options_on_warning(Pointer options, Warning callback, Pointer user, PointerByReference error);
    void edgematch_options_free(Pointer options);
    Pointer edgematch_puzzle_load(String path, Pointer options, PointerByReference error);
    void edgematch_puzzle_free(Pointer puzzle);
    Pointer edgematch_solver_new(Pointer options, PointerByReference error);
    void edgematch_solver_free(Pointer solver);
    Pointer edgematch_count(Pointer solver, Pointer puzzle, Pointer options, PointerByReference error);
    String edgematch_result_solutions(Pointer result);
    void edgematch_result_free(Pointer result);
    String edgematch_error_message(Pointer error);
    void edgematch_error_clear(PointerByReference error);
  }

  static final Edgematch C =
      Native.load("edgematch_c", Edgematch.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));

  static BigInteger count(String path) {
    Edgematch.Warning warn = (user, message) -> {
      System.err.println(message);
      return Edgematch.CONTINUE;
    };
    var error = new PointerByReference();
    Pointer options = C.edgematch_options_new(error);
    C.edgematch_options_on_warning(options, warn, null, error);
    Pointer puzzle = C.edgematch_puzzle_load(path, options, error);
    Pointer solver = C.edgematch_solver_new(null, error);
    Pointer result = C.edgematch_count(solver, puzzle, options, error);
    try {
      if (error.getValue() != null) throw new IllegalStateException(C.edgematch_error_message(error.getValue()));
      return new BigInteger(C.edgematch_result_solutions(result));
    } finally {
      C.edgematch_result_free(result);
      C.edgematch_solver_free(solver);
      C.edgematch_puzzle_free(puzzle);
      C.edgematch_options_free(options);
      C.edgematch_error_clear(error);
      // C holds only a pointer to the callback, which would not keep it from being collected.
      Reference.reachabilityFence(warn);
    }
  }

  static volatile int zero;
  static volatile int[] nothing;

  static boolean isThrown(Runnable fault) {
    try {
      fault.run();
      return false;
    } catch (ArithmeticException | NullPointerException expected) {
      return true;
    }
  }

  // Stands for your own work. Java finds these two faults by signals, so it needs its handlers at every moment.
  static void workUntil(CompletableFuture<?> count) {
    while (!count.isDone()) {
      if (!isThrown(() -> zero = 7 / zero) || !isThrown(() -> zero = nothing.length))
        throw new AssertionError("Java has lost a signal handler");
    }
  }

  public static void main(String[] arguments) {
    if (arguments.length != 1) throw new IllegalArgumentException("give one puzzle file");
    var count = CompletableFuture.supplyAsync(() -> count(arguments[0]), work -> new Thread(work).start());
    IntStream.range(0, 4).parallel().forEach(thread -> workUntil(count));
    System.out.println(count.join() + " solutions");
  }
}
