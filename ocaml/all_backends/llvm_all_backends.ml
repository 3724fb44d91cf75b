let initialize () = Raw.initialize_target ""
