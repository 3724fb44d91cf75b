let () = Harness.skip Ctypes "executionengine"
