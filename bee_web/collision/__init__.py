"""Finding what is where.

``grid``, ``box_index``, ``stage_boxes``
                    the broad phase
``parts``           convex shapes in world space; ``tile_grids`` lists those of tile layers
``narrow_phase``    exact overlaps and sweeps of two parts
``shapes``          the same for whole entities, and rays
``queries``         ``overlapping``, ``nearby`` and ``raycast``; ``findings`` has their kernels
``overlap_events``  the overlap hooks
"""
