"""Entities: transforms, hierarchy, life cycle, kinematics and queries. Nothing here draws."""
